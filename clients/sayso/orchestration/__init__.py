"""Composes the services. Only this package calls them; none of them calls another."""
