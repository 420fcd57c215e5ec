"""What all reports are made of: tables, charts, figures, page templates and terminal output."""
