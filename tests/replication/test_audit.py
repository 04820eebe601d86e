import json
import re
from decimal import Decimal

import pytest
from click.testing import CliRunner

import zeronum as zn
from tools.paths import ROOT
from zeronum.cli import main
from zeronum.replication import allowances, chen, ledger, rules

FINDINGS = ledger.audit()
NUMBERS = [
    f for f in FINDINGS if ledger.CHECKS[f.id].rule is rules.ROUNDS and f.verdict != "differs"
]


def misprint(monkeypatch, **changes):
    claims = [
        row | {"printed": changes.get(row["id"], row["printed"])}
        for row in allowances.read("claims.csv")
    ]
    monkeypatch.setattr(ledger, "read", lambda _: claims)


def test_every_claim_has_one_check_and_its_recorded_verdict():
    assert sorted(f.id for f in FINDINGS) == sorted(ledger.CHECKS)
    assert [f.id for f in FINDINGS if f.verdict != f.recorded] == []
    assert (len(ledger.audit("c-t1-*")), len(ledger.audit("c-t2-*"))) == (16, 48)


def test_every_difference_has_a_tested_cause_and_conclusion():
    for finding in FINDINGS:
        if finding.verdict == "differs":
            assert re.search(
                r"Cause tested: .* fits?\. The conclusion .* survives?\.", finding.reason
            )


def test_a_corrupt_printed_value_changes_its_verdict_and_not_its_computation(monkeypatch):
    misprint(monkeypatch, **{f.id: str(rules.reading(f.printed) * Decimal(10)) for f in NUMBERS})
    corrupt = ledger.audit(*(f.id for f in NUMBERS))
    assert {f.verdict for f in corrupt} == {"differs"}
    assert [f.computed for f in corrupt] == [f.computed for f in NUMBERS]


def test_a_corrupt_statement_changes_its_verdict(monkeypatch):
    misprint(monkeypatch, **{"w-figure-3-ceiling": "never above 0.003", "w-half-above": "one"})
    assert {f.verdict for f in ledger.audit("w-figure-3-ceiling", "w-half-above")} == {"differs"}


def test_a_corrupt_computation_changes_its_verdict(monkeypatch):
    for f in NUMBERS:
        wrong = ledger.CHECKS[f.id]._replace(compute=lambda f=f: 10 * f.computed)
        monkeypatch.setitem(ledger.CHECKS, f.id, wrong)
    assert {f.verdict for f in ledger.audit(*(f.id for f in NUMBERS))} == {"differs"}


def test_the_command_fails_when_the_package_goes_wrong(monkeypatch):
    right = zn.upper_bound
    monkeypatch.setattr(zn, "upper_bound", lambda *a, **k: 1.05 * right(*a, **k))
    result = CliRunner().invoke(main, ["audit"])
    assert result.exit_code == 1
    assert "c-plausible-high" in result.stderr


def test_the_command_as_json():
    result = CliRunner().invoke(main, ["audit", "--json"])
    claims = {claim["id"]: claim for claim in json.loads(result.stdout)["claims"]}
    assert result.exit_code == 0
    assert claims["c-t2-2.1-0.5-0.5-q95"]["printed"] == "0.0110"
    assert claims["c-t1-uniform-mean"]["computed"] == pytest.approx(1 / 169)
    assert all({"article", "location", "verdict", "reason"} <= set(c) for c in claims.values())


@pytest.mark.parametrize(
    ("query", "claim"),
    [
        ("0.4%", "w-figure-3-ceiling"),
        (".042", "w-fit-a"),
        ("13999", "w-screening-posterior"),
        ("0.0000112", "c-t1-jeffreys-q05"),
        ("2×10^-10", "c-winkler-median"),
        ("Almost three", "w-diagnosis-ratio"),
        ("Table 1", "c-t1-uniform-mean"),
        ("c-t2-*", "c-t2-2.3-1-q95"),
    ],
)
def test_a_claim_is_found_as_a_reader_would_type_it(query, claim):
    found = [finding.id for finding in FINDINGS if ledger.matches(finding, query)]
    assert claim in found
    assert "w-ten" not in found


def test_each_claim_leads_to_the_line_that_computes_it():
    for finding in FINDINGS:
        path, number = finding.source.split(":")
        line = (ROOT / path).read_text(encoding="utf-8").splitlines()[int(number) - 1]
        assert "lambda" in line or f"def {finding.code.partition('(')[0]}(" in line


@pytest.mark.parametrize(
    ("computed", "printed", "verdict"),
    [
        (0.01104, "0.0110", "reproduced"),
        (0.01108, "0.0110", "close"),
        (0.01094, "0.0110", "differs"),
        (0.0114, "0.011", "reproduced"),
        (0.0002154, "0.022%", "reproduced"),
        (1.176e-5, "1.12e-5", "differs"),
    ],
)
def test_printed_digits_set_the_precision(computed, printed, verdict):
    assert rules.judge(rules.Check(float), computed, printed, 0)[0] == verdict


def test_allowances_hold_the_exact_values_and_narrow_with_length():
    for key, summary in chen.table_2().items():
        for statistic, exact in summary._asdict().items():
            ranges = [allowances.allowance(key, statistic, n) for n in allowances.lengths()]
            assert all(low < exact < high for low, high in ranges)
            assert rules.span(ranges[-1]) < rules.span(ranges[0])


def test_the_variant_is_nearer_in_all_eight_cells():
    for setting in chen.SETTINGS[:2]:
        for f, other in zip(
            ledger.audit(f"c-t2-{setting.key}-*"), chen.variant(setting).summary(), strict=True
        ):
            assert abs(other - float(f.printed)) < abs(f.computed - float(f.printed))


def test_the_readme_gives_the_ledger_counts():
    counts = ledger.tally(FINDINGS)
    readme = " ".join((ROOT / "README.md").read_text(encoding="utf-8").split())
    assert f"{len(FINDINGS)} numbers and statements" in readme
    assert (
        "{reproduced} are reproduced, {close} are close and {differs} differ".format(**counts)
        in readme
    )
