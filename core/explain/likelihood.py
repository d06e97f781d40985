"""Why count / n: the probability that makes a node's counts most likely."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.explain.arithmetic import share_text
from core.language import Message, tr
from core.words import decimals, measure


@dataclass(frozen=True)
class Likelihood:
    """Of one class having `count` of a node's `size` rows, for each probability p."""

    name: str
    count: int
    size: int

    @property
    def peak(self) -> float:
        """The most likely probability."""
        return self.count / self.size

    def relative(self, p: Floats) -> Floats:
        """L(p) / L(peak), through logarithms: L itself underflows for a few hundred rows."""
        log = np.zeros(len(p))
        with np.errstate(divide="ignore"):
            for count, chance in ((self.count, p), (self.size - self.count, 1 - p)):
                if count:
                    log += count * np.log(chance * self.size / count)
        return np.exp(log)

    def curve(self) -> tuple[Floats, Floats]:
        """Probabilities, closer together near the peak, and their relative likelihoods."""
        near = self.peak + np.linspace(-3, 3, 121) / np.sqrt(self.size)
        p = np.unique(np.clip(np.concatenate([np.linspace(0, 1, 201), near, [self.peak]]), 0, 1))
        return p, self.relative(p)

    def reading(self, p: float) -> str:
        """The curve at one point, in a sentence."""
        if abs(p - self.peak) < 1e-12:
            return tr("At p = {p}, these counts are as likely as they can be.", p=decimals(p))
        return tr(
            "At p = {p}, these counts are {times} times as likely as at the peak.",
            p=decimals(p),
            times=measure(float(self.relative(np.array([p]))[0]), 3),
        )

    @property
    def derivation(self) -> str:
        """Why the peak is at count / size, in a few short lines."""
        k, rest = self.count, self.size - self.count
        start = tr(
            "If each row is {name} with probability p,\n{formula}",
            name=self.name,
            formula=f"L(p) = p{_raised(k)} × (1 − p){_raised(rest)}",
        )
        peak = f"p = {share_text(k, self.size)}"
        if not k:
            end = tr("L only falls as p grows, so it is highest at\n{peak}", peak=peak)
        elif not rest:
            end = tr("L only rises as p grows, so it is highest at\n{peak}", peak=peak)
        else:
            end = tr(
                "{logarithm}\nIts slope, {slope}, is 0 at\n{peak}",
                logarithm=f"ln L = {k} ln p + {rest} ln(1 − p)",
                slope=f"{k}/p − {rest}/(1 − p)",
                peak=peak,
            )
        return f"{start}\n{end}"


def _raised(power: int) -> str:
    return str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


CAUTION = Message(
    "The peak is an estimate from the rows that reached this node, and no promise about a new "
    "case. Fewer rows make a wider curve, and the search chose this node by looking at these rows."
)
