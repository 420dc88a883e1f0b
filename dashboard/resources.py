"""What all visitors share: the workspace that the server was started on, and its models."""

from dataclasses import dataclass

from appealcast.core.corpus.workspace import DEFAULT_FOLDER, Workspace


@dataclass
class Launch:
    workspace: Workspace
    device: str = "auto"
    encoder: str | None = None


launch = Launch(Workspace(DEFAULT_FOLDER))


def configure(workspace: Workspace, device: str, encoder: str | None) -> None:
    launch.workspace, launch.device, launch.encoder = workspace, device, encoder


def workspace() -> Workspace:
    return launch.workspace
