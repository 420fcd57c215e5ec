"""fairseq checkpoints, run by fairseq itself. It needs Python 3.10; `make fairseq` builds an environment."""
