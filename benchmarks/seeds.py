"""The headline errors on the test split, under several seeds."""

from collections.abc import Iterator
from dataclasses import replace

from appealcast.core.cli.train import training_run
from appealcast.core.evaluation.forecasts import evaluate_forecasts
from appealcast.core.evaluation.metrics import PRODUCT
from benchmarks.common import parser_for, print_table, trained

TASKS = ("draft", "after_1h")


def main() -> None:
    parser = parser_for(__doc__, ("weibo_official", "police_uk", "ced", "twitter1516"))
    parser.add_argument("--count", type=int, default=3, help="of seeds, from --seed upwards")
    args = parser.parse_args()
    run, seeds = training_run(args), range(args.seed, args.seed + args.count)

    def rows() -> Iterator[list[object]]:
        for name in args.corpora:
            errors: dict[str, list[object]] = {}
            for seed in seeds:
                for row in evaluate_forecasts(trained(args, name, replace(run, seed=seed))):
                    if row["task"] in TASKS and (row["model"], row["metric"]) == (PRODUCT, "msle"):
                        errors.setdefault(row["task"], []).append(row["value"])
            yield from ([name, task, *values] for task, values in errors.items())

    print_table(["corpus", "task", *(f"seed {seed}" for seed in seeds)], rows())


if __name__ == "__main__":
    main()
