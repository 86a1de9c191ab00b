"""`goalgraph wiki`: files documents in a wiki, and grades proposals for them."""

import typer

from goalgraph.cli.wiki import evaluate, scripts, suggest

app = typer.Typer(
    help="Find where a document belongs in a wiki, and grade proposals.", no_args_is_help=True
)
for command in (suggest.suggest, evaluate.evaluate, scripts.reconcile, scripts.aggregate):
    app.command()(command)
