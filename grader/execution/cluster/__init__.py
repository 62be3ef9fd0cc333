"""Marks a class on a Dask cluster whose workers share no disk with the client.

On the client, `connection` reaches the scheduler, `packing` gathers what travels, and `dispatch` hands out the
work. On a `worker`, each thread has a marking `process`, which first makes sure of its `software`.
"""
