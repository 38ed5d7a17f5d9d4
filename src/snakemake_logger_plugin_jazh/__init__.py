"""`snakemake --logger jazh`: a line of progress now and then, in place of a dozen lines for each job.

Snakemake finds a logger by the name of its package, so this one stands beside `jazh`.
"""

import logging
import sys
import threading

from snakemake.logging import DefaultFilter, DefaultFormatter
from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

from jazh.progress import Progress

SECONDS_BETWEEN_LINES = 20


class LogHandler(LogHandlerBase):
    """Warnings and errors pass as they are. So does everything else if no job is to run, as in a dry run."""

    writes_to_stream, writes_to_file, has_filter, has_formatter, needs_rulegraph = (
        True,
        False,
        True,
        True,
        False,
    )

    def __post_init__(self) -> None:
        settings = self.common_settings
        self._usual = DefaultFormatter(settings.quiet, settings.show_failed_logs)
        self._wanted = DefaultFilter(
            settings.quiet, settings.debug_dag, settings.verbose, settings.dryrun, settings.printshellcmds
        )
        self._progress: Progress | None = None
        self._closed_down = threading.Event()

    def emit(self, record: logging.LogRecord) -> None:
        event, settings, fields = getattr(record, "event", None), self.common_settings, vars(record)
        if settings.dryrun or settings.verbose or event == LogEvent.SHELLCMD:
            self._pass_on(record)
        elif event == LogEvent.JOB_ERROR:
            self._show(
                f"The rule {fields['rule_name']} failed. Its log is {', '.join(fields['log']) or 'above'}."
            )
        elif "CalledProcessError" in record.getMessage():
            pass  # only the job's long command: the job has given its own reason
        elif record.levelno >= logging.WARNING or record.getMessage().startswith(
            ("Nothing to be done", "Report created")
        ):
            self._pass_on(record)
        elif event == LogEvent.RUN_INFO and self._progress is None:
            self._progress = Progress(
                {rule: count for rule, count in fields["stats"].items() if rule != "total"}
            )
            self._show(self._progress.opening())
            threading.Thread(target=self._tick, args=[self._progress], daemon=True).start()
        elif event == LogEvent.JOB_INFO and self._progress:
            self._progress.start(fields["jobid"], fields["rule_name"])
        elif (
            event == LogEvent.JOB_FINISHED
            and self._progress
            and (line := self._progress.finish(fields["job_id"]))
        ):
            self._show(line)

    def close(self) -> None:
        self._closed_down.set()
        super().close()

    def _tick(self, progress: Progress) -> None:
        while not self._closed_down.wait(SECONDS_BETWEEN_LINES):
            self.acquire()  # `emit` holds the same lock
            try:
                self._show(progress.status())
            finally:
                self.release()

    def _pass_on(self, record: logging.LogRecord) -> None:
        if self._wanted.filter(record):
            self._show(self._usual.format(record))

    def _show(self, text: str) -> None:
        print(text, file=sys.stdout if self.common_settings.stdout else sys.stderr, flush=True)
