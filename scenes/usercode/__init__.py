"""The import path that generated tests use."""
