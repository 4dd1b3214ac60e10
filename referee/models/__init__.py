"""Finding, downloading and checking the models that the engines use."""

from referee.models.manifest import Model, catalogue
from referee.models.shelf import download, locate, prepared_folder, remove, verify

__all__ = ["Model", "catalogue", "download", "locate", "prepared_folder", "remove", "verify"]
