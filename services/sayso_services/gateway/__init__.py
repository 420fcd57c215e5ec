"""HTTP and the web page, over the SDK."""
