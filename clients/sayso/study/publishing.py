def publish(p):
    return None
