"""Drawings as SVG. The notebook, the report and files share them."""
