"""Sayso on Kubernetes, from the caller's side: finding a release, and running shards as a Job."""
