"""A small replication audit."""

from random import Random

import zeronum as zn
from course.assignment import COUNT, POSITIVE, Assignment, Question, one_of

ROWS = ("jeffreys", "uniform", "hierarchical")
PRIORS = """{
    "jeffreys": zn.Beta(0.5, 0.5),
    "uniform": zn.Beta(1, 1),
    "hierarchical": zn.Hierarchical.gamma(shape),
}"""
RECOMPUTE = f"""priors = {PRIORS}
true = {{name: prior.update(0, builds).ppf(0.95) for name, prior in priors.items()}}
"""
WRONG_ROW = "max(true, key=lambda name: abs(true[name] / printed[name] - 1))"
SEARCH = f"""row = {WRONG_ROW}
candidates = np.arange(50, 400)
gaps = abs(priors[row].update(0, candidates).ppf(0.95) - printed[row])
candidates[gaps.argmin()]"""


def assignment(rng: Random) -> Assignment:
    builds, shape = rng.randrange(120, 260), rng.randrange(40, 160, 5)
    priors = eval(PRIORS, {"zn": zn, "shape": shape})

    def cell(name: str, trials: int) -> str:
        return f"{priors[name].update(0, trials).ppf(0.95):#.4g}"

    # The slip pushes the highest or the lowest row outwards, so that it changes the span.
    lowest, _, highest = sorted(ROWS, key=lambda name: float(cell(name, builds)))
    slipped, direction = rng.choice([(lowest, 1), (highest, -1)])
    misread = builds + direction * rng.choice([20, 30, 40])
    printed = {name: cell(name, misread if name == slipped else builds) for name in ROWS}
    table = "\n".join(f"| {name} | {value} |" for name, value in printed.items())
    return Assignment(
        name="3-audit",
        introduction=(
            "# Assignment 3: a small audit\n\n"
            f"A report says that {builds} nightly builds ran with no corrupt output. It prints "
            "the posterior 95% quantile of the risk under three priors: Jeffreys', the uniform, "
            f"and Chen and McGee's model 2.3 with shape {shape}. All were computed exactly, it "
            "says, and it concludes that the choice of prior changes the answer by less than "
            "10%.\n\n"
            f"| Prior | 95% quantile |\n| --- | --- |\n{table}\n\n"
            "You will need chapters 5, 6 and 11."
        ),
        givens={
            "builds": builds,
            "shape": shape,
            "printed": {name: float(value) for name, value in printed.items()},
        },
        questions=[
            Question(
                "jeffreys_mean",
                "Begin with a value that the report leaves out. What is the posterior mean under "
                "Jeffreys' prior?",
                "zn.Beta(0.5, 0.5).update(0, builds).mean()",
                mistakes={"1 / (builds + 2)": "That is the mean under the uniform prior."},
            ),
            Question(
                "hierarchical_median",
                "What is the posterior median under the hierarchical prior?",
                "zn.Hierarchical.gamma(shape).update(0, builds).median()",
                mistakes={
                    "zn.Hierarchical.gamma(shape).median()": (
                        "That is the prior's median. Update it with the data."
                    )
                },
            ),
            Question(
                "wrong_row",
                "Recompute the table. Which row does not round to its printed digits? Give its "
                "name as a string.",
                RECOMPUTE + WRONG_ROW,
                one_of(*ROWS),
            ),
            Question(
                "builds_used",
                "That row was computed for the wrong number of builds. Which number reproduces it?",
                RECOMPUTE + SEARCH,
                COUNT,
                {
                    "builds": (
                        "That is the number that the report states. Search the numbers around it."
                    )
                },
            ),
            Question(
                "true_span",
                "With that row corrected, what is the largest of the three quantiles over the "
                "smallest?",
                RECOMPUTE + "max(true.values()) / min(true.values())",
                POSITIVE,
                {
                    "max(printed.values()) / min(printed.values())": (
                        "That uses the table as printed."
                    )
                },
            ),
        ],
        written=(
            "Write the auditor's note, in at most 150 words: what reproduces and what does not, "
            "the likely cause, and whether the report's conclusion survives."
        ),
        rubric=[
            "States the rule used, and gives the printed and the computed value for the wrong row.",
            "Offers the other number of builds as a cause that fits, not as a proven one.",
            "Says that the conclusion fails, and that it would fail with or without the slip.",
            "Is exact and courteous, and credits the rows that reproduce.",
        ],
        model_answer=(
            f"Two rows round to their printed digits. The {slipped} row does not: it is printed "
            f"as {printed[slipped]}, and should be {cell(slipped, builds)}. The printed value is "
            f"what {misread} builds would give, so a mistyped count is a likely cause, though "
            "only the authors can confirm it. The conclusion does not survive, and the slip is "
            "not the reason: printed or corrected, the quantiles differ by far more than 10%."
        ),
    )
