"""Run shards on threads or on a Dask cluster."""
