"""Bounds and planning."""

from random import Random

from course.assignment import COUNT, Assignment, Question


def assignment(rng: Random) -> Assignment:
    tests, one_in, failures = (
        10 * rng.randrange(8, 40) + rng.choice([1, 3, 7, 9]),
        rng.randrange(500, 1500, 10),
        rng.randrange(2, 6),
    )
    return Assignment(
        name="1-bounds",
        introduction=(
            "# Assignment 1: bounds and planning\n\n"
            f"An emergency generator has started in all of {tests} independent tests. The hospital "
            f"that is buying it wants a risk of failure of at most 1 in {one_in:,}. "
            "You will need chapters 1 and 9."
        ),
        givens={"tests": tests, "one_in": one_in, "failures": failures},
        questions=[
            Question(
                "rough_bound",
                "What 95% upper bound for the risk does the Rule of Three give?",
                "zn.rule_of_three(tests)",
                mistakes={"1 / tests": "That is one event in n trials. The rule allows for more."},
            ),
            Question(
                "exact_bound",
                "What is the exact one-sided 95% upper bound?",
                "zn.upper_bound(0, tests)",
                mistakes={
                    "stats.binomtest(0, tests).proportion_ci().high": (
                        "That is the end of a two-sided interval. Put all of the 5% in one tail."
                    ),
                    "zn.Beta(0.5, 0.5).update(0, tests).ppf(0.95)": (
                        "That is a posterior quantile. A confidence bound uses no prior."
                    ),
                },
            ),
            Question(
                "chance_of_clean_record",
                "If the risk were twice as high as the hospital's limit, what would be the "
                "chance of no failure in these tests?",
                "(1 - 2 / one_in) ** tests",
                mistakes={
                    "(1 - 0.5 / one_in) ** tests": "That halves the risk. It should be doubled.",
                    "(1 - 1 / one_in) ** tests": (
                        "That is the chance at the limit itself, not at twice the limit."
                    ),
                },
            ),
            Question(
                "tests_needed",
                "How many tests in all, with no failure, would put the exact one-sided 95% bound "
                "at or below the limit?",
                "zn.trials_needed(1 / one_in)",
                COUNT,
                {
                    "3 * one_in": "That is the Rule of Three. Use the exact bound.",
                    "zn.trials_needed(1 / one_in, 0.975)": "That plans for a two-sided interval.",
                },
            ),
            Question(
                "tests_with_failures",
                f"How many would it take at 99% confidence, if the plan allows for {failures} "
                "failures?",
                "zn.trials_needed(1 / one_in, confidence=0.99, events=failures)",
                COUNT,
                {
                    "zn.trials_needed(1 / one_in, 0.95, failures)": "That is for 95% confidence.",
                    "zn.trials_needed(1 / one_in, 0.99)": "That allows for no failures.",
                },
            ),
        ],
        written=(
            f"The maker's brochure says: \"With no failures in {tests} tests, the generator is "
            "proven to meet the hospital's requirement.\" In at most 120 words, say what is "
            "wrong, write a sentence that the data do support, and name one assumption that it "
            "rests on."
        ),
        rubric=[
            "Says that the bound is above the limit, so the requirement has not been shown.",
            "Does not conclude that the generator fails the requirement.",
            "The new sentence gives the count and the bound, with its confidence and its side.",
            "Names a real assumption, such as independent tests under the conditions of use.",
        ],
        model_answer=(
            "The exact bound is several times the limit, and a generator twice as bad as the "
            "limit could easily have passed. The tests neither show nor refute the requirement. "
            f'A fair sentence is: "There were no failures in {tests} tests; the exact one-sided '
            '95% upper bound for the risk is [the answer to question 2]." This assumes '
            "independent tests that resemble real emergencies. Repeated starts of a warm engine "
            "would not."
        ),
    )
