import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.search.snippets import snippet
from corpus.text.folding import fold, fold_many
from corpus.text.marking import spans
from corpus.text.showing import shown
from corpus.text.words import terms, words

pytestmark = pytest.mark.once
mixed = st.text(st.one_of(st.characters(codec="utf-8"), st.sampled_from("河流臺灣著，。 aB3İß\n_-")), max_size=60)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("臺灣", "台湾"),
        ("隨著", "随着"),
        ("顯著", "显著"),
        ("裡面", "裏面"),
        ("什麼", "什么"),
        ("答覆", "答复"),
        ("ＧＤＰ", "gdp"),
    ],
)
def test_spellings_of_one_word_fold_alike(one, other):
    assert fold(one) == fold(other)


@given(mixed)
def test_folding_keeps_offsets_and_settles_at_once(text):
    assert len(fold(text)) == len(text)
    assert fold(fold(text)) == fold(text)
    assert fold_many([text]) == [fold(text)]


def test_terms_are_stems_and_words_without_stop_words():
    assert terms("The rivers were POLLUTED in 1995.", "en") == ["river", "pollut"]
    assert terms("我們的經濟顯著成長，GDP也是。", "zh") == ["经济", fold("显著"), "成长", "gdp"]


@given(mixed, st.sampled_from(["zh", "en"]))
def test_words_point_into_the_text_and_carry_its_terms(text, lang):
    found = words(text, lang)
    assert all(text[word.start : word.end] == word.text for word in found)
    assert [word.term for word in found if word.term] == terms(text, lang)


@pytest.mark.parametrize(
    ("text", "keywords", "expected"),
    [
        ("Polluted rivers; a driver's pollutions", ["river", "pollution"], ["Polluted", "rivers", "pollutions"]),
        ("acid rains, acid and rain", ["acid rain"], ["acid rains"]),
        ("They were dying of skies", ["die", "sky"], ["dying", "skies"]),
        ("臺灣的環境污染", ["台湾", "环境", "境污染"], ["臺灣", "環境污染"]),
        ("其中，国家", ["中国"], []),
        ("今年GDP增长", ["gdp"], ["GDP"]),
        ("a (b) c", ["(", "", ".*"], []),
    ],
)
def test_keywords_are_marked_in_any_script_and_inflection(text, keywords, expected):
    assert [text[start:end] for start, end in spans(text, keywords)] == expected


def test_a_snippet_shows_where_the_keywords_meet():
    text = "A river. " + "Nothing here. " * 60 + "The river is polluted. " + "Nothing there. " * 60
    pieces = snippet(text, ["river", "pollution"], "en")
    assert [piece.text for piece in pieces if piece.marked] == ["river", "polluted"]
    assert pieces[0].text == pieces[-1].text == "…"
    assert f" {''.join(piece.text for piece in pieces[1:-1])} " in text


def test_hard_wraps_and_escaped_spaces_are_not_shown_and_no_offset_moves():
    stored = (
        "Harbour Mills\nsaid that it would close two of its plants by the end of\nthe year, and move their work to "
        "the new site that it\nopened in May.\n    It gave no&nbsp;figures.\n Reuter"
    )
    assert shown(stored) == (
        "Harbour Mills said that it would close two of its plants by the end of the year, and move their work to "
        "the new site that it opened in May.\n    It gave no      figures.\n Reuter"
    )


def test_lines_that_are_paragraphs_and_words_beside_a_chinese_name_stay_apart():
    scores = "Manchester United 2 Liverpool 1\nTottenham Hotspur 0 Newcastle 0\nAston Villa 3 Leeds United 1"
    assert shown(scores) == scores
    wrapped = "Chen Shui-bian (陳水扁) said on Monday that the\ngovernment would act before the end of the\nyear.\n End"
    assert shown(wrapped).split("\n")[0].endswith("that the government would act before the end of the year.")


def test_a_dictionary_word_in_two_scripts_gives_a_term_in_each():
    assert terms("江南Style", "zh") == ["江南", "style"]
