import numpy as np


def contents(folder):
    """Every file's bytes. A map's archive holds dates, so its arrays stand for it."""

    def read(path):
        return (
            {name: array.tobytes() for name, array in np.load(path).items()}
            if path.suffix == ".npz"
            else path.read_bytes()
        )

    files = (
        path for path in folder.rglob("*") if path.is_file() and "/." not in f"/{path.relative_to(folder)}"
    )
    return {str(path.relative_to(folder)): read(path) for path in files}
