/** Shows each moment in the viewer's time zone. */

const format = new Intl.DateTimeFormat(undefined, {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});

/** @param {ParentNode} within */
export function showLocalTimes(within) {
  for (const time of within.querySelectorAll("time")) {
    const moment = new Date(time.dateTime);
    const isThisYear = moment.getFullYear() === new Date().getFullYear();
    time.title = time.textContent ?? "";
    time.textContent = isThisYear
      ? format.format(moment)
      : moment.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  }
}
