"""A runner for tests, which does work only when it is told to."""


class HandRunner:
    def __init__(self):
        self.is_holding, self.waiting = False, []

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
            done(result)
