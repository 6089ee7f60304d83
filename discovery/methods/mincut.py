"""Graph clustering: cut the nearest-neighbour graph in two again and again, where its edges are weakest."""

import numpy as np
import pymetis

from discovery.methods.arrays import Indexes, Mask, Rows, Sparse
from discovery.methods.bisecting import split_repeatedly
from discovery.methods.neighbours import neighbour_graph

NEIGHBOURS = 40
IMBALANCES = (200, 600, 900)
"""By how many thousandths a half may pass an even share. METIS needs a bound, and topics differ in size."""
_WEIGHT_STEPS = 1000  # METIS takes whole numbers


def cluster(rows: Rows, clusters: int, seed: int, chinese: Mask | None = None) -> Indexes:
    count = rows.shape[0]
    languages = 1 if chinese is None else len(np.unique(chinese))
    graph = neighbour_graph(rows, max(2, min(NEIGHBOURS, count // clusters) // languages), chinese)
    graph = graph.maximum(graph.T)
    degrees = graph.sum(axis=1) + 1e-6

    def bisect(members: Indexes) -> tuple[float, Mask]:
        part = graph[members][:, members]

        def leak(side: Mask) -> float:
            """The share of the side's edge weight that leaves it: its term in the normalised cut."""
            return float(1 - (part @ side)[side].sum() / degrees[members[side]].sum()) if side.any() else np.inf

        whole = leak(np.ones(len(members), bool))
        halves = (_least_cut(part, imbalance, seed) for imbalance in IMBALANCES)
        return max(((whole - leak(half) - leak(~half), half) for half in halves), key=lambda split: split[0])

    return split_repeatedly(count, clusters, bisect)


def _least_cut(graph: Sparse, imbalance: int, seed: int) -> Mask:
    if not graph.nnz:
        return np.zeros(graph.shape[0], bool)
    whole_number = pymetis.zero_copy_dtype()
    partition = pymetis.part_graph(
        2,
        pymetis.CSRAdjacency(graph.indptr.astype(whole_number), graph.indices.astype(whole_number)),
        eweights=np.ceil(graph.data * _WEIGHT_STEPS).astype(whole_number),
        recursive=False,
        options=pymetis.Options(seed=seed, ufactor=imbalance),
    )
    return np.asarray(partition.vertex_part) == 1
