"""Where spaCy's trained pipelines are."""

from sayso_services.mining.pipelines import default_pipeline
from testkit import ROOT

FOLDER = ROOT / ".venv-pipelines"


def pipeline_for(language):
    """The folder that `make pipelines` made, or else the package's name."""
    name = default_pipeline(language)
    return str(FOLDER / name) if (FOLDER / name).is_dir() else name
