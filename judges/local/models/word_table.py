"""A model's word vectors. They are most of its weight, so they stay on disk."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class WordTable:
    path: Path
    offset: int
    width: int

    @classmethod
    def within(cls, safetensors: Path) -> Self:
        with safetensors.open("rb") as file:
            header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
            table = next(header[key] for key in header if key.endswith("word_embeddings.weight"))
            if table["dtype"] != "F32":
                raise ValueError(f"its weights are {table['dtype']}, and not F32")
            return cls(safetensors, file.tell() + table["data_offsets"][0], table["shape"][1])

    def rows(self, ids: NDArray[np.int32]) -> NDArray[np.float32]:
        # Mapping the file would be shorter, but scattered rows soon make all 380 MB resident.
        distinct, places = np.unique(ids, return_inverse=True)
        rows = np.empty((len(distinct), self.width), np.float32)
        with self.path.open("rb", buffering=0) as file:
            for row, word in zip(rows, distinct.tolist(), strict=True):
                file.seek(self.offset + word * row.nbytes)
                file.readinto(row.data)
        return rows[places.reshape(ids.shape)]
