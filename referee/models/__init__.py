"""Finding, downloading and checking the models that the engines use."""

from referee.models.manifest import Model, catalogue, find
from referee.models.shelf import download, locate, prepared_folder, remove, verify

__all__ = ["Model", "catalogue", "download", "find", "locate", "prepared_folder", "remove", "verify"]
