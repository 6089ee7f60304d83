import click

from benchmarks.links import quality, speed, wiki
from benchmarks.support import record

PARTS = {"quality": quality.methods, "features": quality.contributions, "small": quality.small_wikis}


@click.command()
@click.argument("parts", nargs=-1, required=True, type=click.Choice([*PARTS, "speed"]))
@click.option(
    "--develop", is_flag=True, help="Score pages held out of the wiki, not the test pages. Tune only on these."
)
@click.option("--times", type=int, multiple=True, default=(1, 10), help="For speed: multiples of the wiki to build.")
def main(parts: tuple[str, ...], develop: bool, times: tuple[int, ...]) -> None:
    split = wiki.development_split() if develop else wiki.test_split()
    for part in parts:
        if part == "speed":
            for multiple in times:
                record(f"links-speed-{multiple}x", speed.measure(multiple))
        else:
            record(f"links-{part}-{split.name}", PARTS[part](split))


main()
