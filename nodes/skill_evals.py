"""skill_evals: checks each skill's newest output against a manifest. No judge is asked."""

from pathlib import Path

from goalgraph.domain.evals import layout
from goalgraph.domain.evals.contract import Evaluation, SkillEvals
from goalgraph.domain.evals.report import notification
from goalgraph.domain.json_values import plain_json
from goalgraph.nodes.persist import Outcome, Tool
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Channels, State
from goalgraph.storage.notify import notify
from goalgraph.storage.skill_reports import append_to_log, write_report


def compute(state: State[SkillEvals], services: Services) -> Channels:
    # Imported at need: the other operations should not wait for `regex` and `yaml`.
    from goalgraph.domain.evals.evaluation import evaluate
    from goalgraph.sources.skills import SkillRepository

    request = state.request
    services.check_path("root", request.root)
    repository = SkillRepository(request.root, request.today)
    # A file's name need not be valid Unicode, which a checkpoint and a report must be.
    found = plain_json(evaluate(repository, request.skill).model_dump())
    evaluation, warnings = Evaluation.model_validate(found), plain_json(repository.warnings)
    if request.dry_run:
        return {"reply": evaluation.reply(report_path=None), "warnings": warnings}
    publish = PublishEvals(root=str(repository.root), evaluation=evaluation)
    return {"writes": publish.call(), "warnings": warnings}


class PublishEvals(Tool):
    """Write the report and the log entry into a skill repository, then notify."""

    tool_name = "publish_evals"

    root: str
    evaluation: Evaluation

    def run(self, services: Services) -> Outcome:
        services.check_path("root", self.root)
        root, evaluation = Path(self.root), self.evaluation
        report, log = layout.report_path(evaluation.today), layout.log_path(evaluation.today)
        faults = {}
        for path, write in ((report, write_report), (log, append_to_log)):
            try:
                write(root, evaluation)
            except OSError as error:
                faults[path] = f"Could not write {path}: {error.strerror or error}."
        if services.may_run_programs:
            unsent = notify(root, notification(evaluation))
        else:
            unsent = ["Nobody was notified: only the CLI and the Python API run ./notify."]
        reply = evaluation.reply(report_path=None if report in faults else report)
        return Outcome(reply=reply, warnings=[*faults.values(), *unsent])
