"""The published data sets of the case studies, and how to come by them."""

from dataclasses import dataclass
from pathlib import Path

from oddsmith.common.errors import OddsmithError, warn


@dataclass(frozen=True)
class Study:
    file: str
    sha256: str
    address: str
    downloadable: bool = True  # otherwise `address` is a page to visit
    has_challengers: bool = True


STUDIES = {
    "german": Study(
        "german.data",
        "b21f3d81db8071257d5ff1deaeba1fd4303b62712e6fcc9715c7a86202cb5871",
        "https://archive.ics.uci.edu/ml/machine-learning-databases/statlog/german/german.data",
    ),
    "hmeq": Study(
        "hmeq.csv",
        "dfdbc2b7cdf728a15b53e323cde6127995715dfa6b178bd3c1e3d9916d0367aa",
        "http://www.creditriskanalytics.net/uploads/1/9/5/1/19511601/hmeq.csv",
        has_challengers=False,
    ),
    "taiwan": Study(
        "UCI_Credit_Card.csv",
        "a0f0ab49d6326671d6cd83be5c88dcf18007025fe9a53ecd699119c871176ca1",
        "https://www.kaggle.com/datasets/uciml/default-of-credit-card-clients-dataset",
        downloadable=False,
    ),
}


def data_folder(study: Study, given: Path | None) -> Path:
    """A folder that holds the study's file: the given one, or a cache of the download."""
    import pooch

    advice = f"Get it from {study.address} and name its folder with --data."
    if given is not None:
        if not (given / study.file).is_file():
            raise OddsmithError(f"There is no {study.file} in {given}. {advice}")
        if pooch.file_hash(str(given / study.file)) != study.sha256:
            warn(
                f"{given / study.file} is not the published file, byte for byte, so the figures "
                "may differ from those in the docs."
            )
        return given.resolve()
    if not study.downloadable:
        raise OddsmithError(f"{study.file} cannot be downloaded automatically. {advice}")
    cache = pooch.os_cache("oddsmith")
    try:
        pooch.retrieve(study.address, f"sha256:{study.sha256}", study.file, cache)
    except ValueError as error:
        raise OddsmithError(
            f"The download of {study.file} has the wrong checksum, and was discarded. {advice}"
        ) from error
    except OSError as error:
        raise OddsmithError(f"Cannot download {study.file}: {error}. {advice}") from error
    return Path(cache)


def default_db(name: str) -> str:
    return f"oddsmith_{name}.duckdb"
