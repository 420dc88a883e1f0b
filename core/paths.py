"""Where the files that ship with appealcast lie, in a clone and in an installed wheel alike."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ASSETS = ROOT / "assets"
