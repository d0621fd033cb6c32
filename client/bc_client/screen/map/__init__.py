"""The layers of the map, which mapview.py puts together."""
