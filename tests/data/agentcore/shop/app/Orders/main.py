"""The entrypoint that the sample project names."""
