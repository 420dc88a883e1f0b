"""A workspace on disk.

    workspace.json   the manifest: format version, settings, and which files below are current
    tables/          Parquet files, never changed once written
    models/<id>/     one folder a trained model, never changed once published
    cache/           what can be rebuilt

A change writes new files and then swaps the manifest in one step, so a reader, or a kill, meets
either the old workspace or the new one.
"""

import json
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

import polars as pl
from filelock import FileLock
from tzlocal import get_localzone_name

from appealcast.core.corpus.tables import TABLES, Corpus
from appealcast.core.messages import InputError

FORMAT = 1
DEFAULT_FOLDER = Path.home() / ".appealcast" / "workspace"


@dataclass
class Manifest:
    format: int = FORMAT
    time_zone: str = field(default_factory=lambda: get_localzone_name() or "UTC")
    simulated: bool = False
    tables: dict[str, str] = field(default_factory=dict)  # table name -> file in tables/
    model: str | None = None  # folder in models/

    @property
    def revision(self) -> str:
        """Changes whenever the data, the model or a setting does: a key for caches."""
        return json.dumps([self.time_zone, self.tables, self.model], sort_keys=True)


@dataclass(frozen=True)
class Workspace:
    """A folder that need not exist yet: until its first change it reads as empty."""

    folder: Path

    @property
    def cache(self) -> Path:
        return self.folder / "cache"

    def manifest(self) -> Manifest:
        path = self.folder / "workspace.json"
        if not path.exists():
            return Manifest()
        try:
            stored = json.loads(path.read_text(encoding="utf-8"))
            if stored["format"] > FORMAT:
                raise InputError("errors.newer_workspace", folder=self.folder, format=stored["format"])
            return Manifest(**stored)
        except (ValueError, KeyError, TypeError) as error:
            raise InputError("errors.damaged_workspace", path=path, cause=error) from error

    def scan(self, table: str, manifest: Manifest | None = None) -> pl.LazyFrame:
        file = (manifest or self.manifest()).tables.get(table)
        if file is None:
            return TABLES[table].empty().lazy()
        return pl.scan_parquet(self.folder / "tables" / file, glob=False)

    def corpus(self, manifest: Manifest | None = None) -> Corpus:
        manifest = manifest or self.manifest()
        return Corpus(**{table: self.scan(table, manifest).collect() for table in TABLES})

    def model_folder(self, manifest: Manifest | None = None) -> Path | None:
        model = (manifest or self.manifest()).model
        return self.folder / "models" / model if model else None

    @contextmanager
    def change(self) -> Iterator[Manifest]:
        """The manifest, to edit under the workspace's lock. Nothing is saved if the block fails."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / ".lock"):
            manifest = self.manifest()
            yield manifest
            pending = self.folder / "workspace.json.new"
            with pending.open("w", encoding="utf-8") as file:
                json.dump(asdict(manifest), file, ensure_ascii=False, indent=2)
                file.flush()
                os.fsync(file.fileno())
            pending.replace(self.folder / "workspace.json")

    def write_table(self, manifest: Manifest, table: str, frame: pl.DataFrame) -> None:
        """Make `frame` the whole of `table`, within `change()`."""
        file = f"{table}-{uuid.uuid4().hex[:12]}.parquet"
        (self.folder / "tables").mkdir(exist_ok=True)
        # Sorted, so that one post's interactions are read without scanning the rest.
        order = {"posts": ["posted_at", "post_id"], "interactions": ["post_id", "at"]}
        frame = TABLES[table].conform(frame).sort(order.get(table, TABLES[table].key), maintain_order=True)
        frame.write_parquet(self.folder / "tables" / file)
        manifest.tables[table] = file

    def write_corpus(self, corpus: Corpus, *, simulated: bool = False) -> None:
        """Replace all four tables."""
        with self.change() as manifest:
            manifest.simulated = simulated
            for table in TABLES:
                self.write_table(manifest, table, getattr(corpus, table))

    @contextmanager
    def new_model(self) -> Iterator[Path]:
        """A folder to save a model in. It replaces the model in use only if the block finishes."""
        folder = self.folder / "models" / uuid.uuid4().hex[:12]
        folder.mkdir(parents=True)
        try:
            yield folder
        except BaseException:
            shutil.rmtree(folder)
            raise
        with self.change() as manifest:
            # The model just replaced stays until the next time, as another process may be reading it.
            for other in folder.parent.iterdir():
                if other.name not in (folder.name, manifest.model):
                    shutil.rmtree(other, ignore_errors=True)
            manifest.model = folder.name
