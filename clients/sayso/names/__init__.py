"""The second paper: a corpus mined for names, its review, and the tools that the paper proposes."""
