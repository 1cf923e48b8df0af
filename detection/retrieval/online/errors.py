"""Why something online was not searched or read. Each message is a plain sentence for the report."""


class OnlineError(Exception):
    """A request failed or was refused. The message never holds a key."""


class RanOutError(OnlineError):
    """A quota, a rate limit or the submission's own budget stands in the way, for now."""


class BusyError(OnlineError):
    """A service asks to be tried again, perhaps naming the wait in seconds."""

    def __init__(self, message: str, wait: float | None, limited: bool = True) -> None:
        super().__init__(message)
        self.wait = wait
        self.limited = limited  # By a quota or a rate limit, as opposed to a fault.
