"""How the client reaches the services: channels, typed calls, retries, TLS, tracing and embedded servers."""
