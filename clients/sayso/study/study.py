class Study:
    pass
