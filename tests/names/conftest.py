import pytest

from sayso import Client


@pytest.fixture(scope="session")
def parsing_client(pipelines):
    with Client.local(pipelines=pipelines) as client:
        yield client


@pytest.fixture(scope="session")
def german(tmp_path_factory):
    """Ten pairs, of which each filter drops one."""
    rows = [
        ("Tom met the old teacher.", "Tom traf den alten Lehrer."),
        ("Tom met the old teacher.", "Tom traf den alten Lehrer."),
        ("", "Nichts."),
        ("Yes.", "Das ist eine viel zu lange Übersetzung für ein Wort."),
        ("This one was never translated at all.", "This one was never translated at all."),
        ("word " * 2000, "Wort " * 2000),
        ("Tom met her sister. <b>Good</b>", "Tom traf ihre Schwester. <b>Gut</b>"),
        ("He sleeps.", "Er schläft."),
        ("=1+1 is what we saw in Boston.", "=1+1 haben wir in Boston gesehen."),
        ("The house is small.", "Das Haus ist klein."),
    ]
    path = tmp_path_factory.mktemp("corpus") / "de.tsv"
    path.write_text("".join(f"{source}\t{text}\n" for source, text in rows), encoding="utf-8")
    return path
