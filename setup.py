"""Build in a fresh folder each time, or modules that have since been deleted would be installed."""

from tempfile import TemporaryDirectory

from setuptools import setup

with TemporaryDirectory() as folder:
    setup(options={"build": {"build_base": folder}})
