"""Log lines that carry no secret and no article text."""

import logging
import traceback


class DiscreetFormatter(logging.Formatter):
    """Say where an error arose and of what type it is. Its message may quote a row, and a path may hold a token."""

    def format(self, record: logging.LogRecord) -> str:
        match = getattr(getattr(record, "request", None), "resolver_match", None)
        message = f"Request to /{match.route} failed" if match else record.getMessage()
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: {message}"
        if not record.exc_info or not record.exc_info[0]:
            return line
        kind, _, frames = record.exc_info
        return f"{line}\n{''.join(traceback.format_tb(frames))}{kind.__module__}.{kind.__qualname__}"
