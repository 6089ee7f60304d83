"""Link discovery on the MDN wiki: `python -m benchmarks.links quality features small speed`."""
