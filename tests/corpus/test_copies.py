import pytest

from corpus.importing import services
from corpus.models import Article
from corpus.search import indexer, ranking
from corpus.selection import Selection

STORY = (
    "Heavy rain flooded the harbour district on Monday, closing roads, schools and the fish market. Rescue crews moved "
    "340 residents to a sports hall while engineers pumped water from the railway tunnel. The mayor vowed new drains "
    "before winter and asked shop owners to photograph damaged stock for insurers. Forecasters expect clear skies, "
    "though the river stays high and ferries remain tied up at the northern pier until inspectors check their moorings."
)
CHINESE = (
    "连日暴雨导致港口地区严重积水，道路、学校和鱼市全部关闭。救援人员把三百名居民转移到体育馆，工程师正在抽排铁路隧道的积水。"
    "市长承诺入冬以前修建新的排水系统，并请商户拍照记录受损货物。气象部门预计天气转晴，但河水仍然偏高，渡轮继续停航。"
)
TRADITIONAL = (
    "連日暴雨導致港口地區嚴重積水，道路、學校和魚市全部關閉。救援人員把三百名居民轉移到體育館，工程師正在抽排鐵路隧道的積水。"
    "市長承諾入冬以前修建新的排水系統，並請商戶拍照記錄受損貨物。氣象部門預計天氣轉晴，但河水仍然偏高，渡輪繼續停航。"
)


def groups():
    uids = dict(Article.objects.values_list("pk", "uid"))
    return {article.uid: uids[article.copy_of] for article in Article.objects.exclude(copy_of=None)}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (STORY, STORY.upper().replace(". ", ".\n")),
        ({"title": "Harbour floods", "text": STORY}, {"title": "2nd lead: mayor vows action", "text": STORY}),
        (STORY, STORY + " Reporting by staff."),
        (CHINESE, TRADITIONAL),
    ],
)
def test_a_resent_story_is_a_copy(store, first, second):
    store(first=first, second=second)
    assert groups() == {"second": "first"}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (STORY, STORY.replace("340", "430")),
        (STORY, STORY.replace("Monday", "Friday")),
        (STORY, STORY.replace("harbour", "airport")),
        (CHINESE, CHINESE.replace("三百", "五百")),
        ("Markets were closed today.", "Markets were closed today."),
        ({"title": STORY, "text": ""}, {"title": STORY, "text": ""}),
    ],
)
def test_other_figures_other_subjects_and_short_texts_are_not(store, first, second):
    store(first=first, second=second)
    assert groups() == {}


def test_copies_are_found_across_chunks_commits_and_batches(store, monkeypatch):
    monkeypatch.setattr(indexer, "CHUNKS_PER_COMMIT", 2)
    filler = [{f"f{n}-{m}": "Filler." for m in range(500)} for n in range(2)]
    store(a=STORY, **filler[0], b=STORY, **filler[1], c=STORY)
    store(d=STORY)
    assert groups() == {"b": "a", "c": "a", "d": "a"}
    assert len(ranking.by_keywords(["harbour"], "en", Selection(), 10)) == 1


def test_a_group_outlives_its_first_article(store, run_jobs):
    first = store(a=STORY)
    store(b=STORY, c=STORY)
    services.delete(first)
    run_jobs()
    store(d=STORY)
    assert groups() == {"c": "b", "d": "b"}


def test_groups_are_kept_and_still_joined_after_reindexing(store):
    store(a=STORY, b=STORY)
    services.reindex()
    store(c=STORY)
    assert groups() == {"b": "a", "c": "a"}
