"""The gRPC services behind `sayso.Client`."""
