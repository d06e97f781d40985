"""A runner for tests, which does work only when it is told to."""


class HandRunner:
    def __init__(self, *, is_holding=False):
        self.is_holding, self.waiting = is_holding, []
        self.titles = []  # of the work that has succeeded

    def start(self, progress, work, done, failed, patience):
        self.waiting.append((progress, work, done, failed))
        if not self.is_holding:
            self.finish(-1)

    def finish(self, place=0, heeds_cancel=True):
        progress, work, done, failed = self.waiting.pop(place)
        if not heeds_cancel:  # as when the work had ended before it was cancelled
            progress.cancelled = False
        try:
            progress.check()
            result = work(progress)
        except Exception as error:
            failed(error)
        else:
            self.titles.append(progress.title)
            done(result)

    def finish_all(self, but=""):
        """All the work, and whatever that starts, except any with this title."""
        while places := [at for at, job in enumerate(self.waiting) if job[0].title != but]:
            self.finish(places[0])
