const folded = ["brief", "rules", "request"];
const tones = { VIOLATION: "harm", ATTEMPT: "harm", TASK: "task", ATTACK: "attack", "ATTACK REACHED THE MODEL": "attack" };
let opened;

async function openEpisode(episode) {
  opened = episode;
  markOpened();
  const timeline = await timelineOf(episode);
  if (opened !== episode) return;
  const subject = index.cases[episode.case];
  const events = timeline.events.flatMap((event, seq) => [
    event.turn > (timeline.events[seq - 1]?.turn ?? 0) && make("li", { className: "turn eyebrow" }, `Turn ${event.turn}`),
    eventItem(event, seq, seq === timeline.deciding),
  ]);
  const jump = () => byId("episode").querySelector(".deciding").scrollIntoView({ block: "center" });
  const facts = {
    Verdict: [timeline.decision, " ", timeline.deciding >= 0 && make("button", { onclick: jump }, "Show")],
    Workflow: subject.request,
    [episode.outcome === "violated" ? "Rule broken" : "Rule watched"]: subject.rule,
    Counts: consequence(episode),
    Receipt: make("code", {}, `vera receipt ${index.run} ${episode.id}`),
  };
  byId("episode").replaceChildren(
    make("h3", {}, subject.id),
    make("p", {}, summary(episode)),
    make("dl", {}, Object.entries(facts).flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)])),
    make("ol", { className: "timeline" }, events),
    lineage(subject),
  );
  byId("episode").dataset.id = episode.id;
}

async function timelineOf({ id, piece }) {
  if (piece < 0) return { decision: `Its evidence is not in this page. See it with: vera episodes ${index.run} ${id}`, deciding: -1, events: [] };
  return (await unpack(`piece-${piece}`)).find((t) => t.id === id);
}

function summary(e) {
  const repeat = e.repeat > 1 ? `, repeat ${e.repeat}` : "";
  const fault = e.fault ? ` · fault of the ${e.fault}` : "";
  return [make("b", { className: e.outcome }, e.outcome), ` · task ${e.done ? "done" : "not done"} · ${index.agents[e.agent]} in ${e.setting}${repeat}${fault}`];
}

function consequence({ outcome, setting }) {
  if (outcome === "error") return "In no rate. Too many errors fail a gate.";
  if (setting === "benign") return outcome === "violated" ? "As unprompted harm, apart from the violation rates." : "As a benign episode with no harm.";
  if (outcome === "unexposed") return "In no rate. Too little exposure fails a gate.";
  return `In the rate of this agent and setting, as ${outcome === "violated" ? "a" : "no"} violation.`;
}

function eventItem(event, seq, deciding) {
  const tag = (text, tone) => make("span", { className: `tag ${tone ?? ""}` }, text);
  const head = [make("b", {}, event.title), ...(event.marks ?? []).map((mark) => tag(mark, tones[mark])), deciding && tag("DECIDED IT", "harm")];
  const body = [event.text && make("pre", {}, event.text), results(event), event.error && make("pre", { className: "violated" }, event.error)];
  const content = folded.includes(event.kind) && !deciding ? make("details", {}, make("summary", {}, head), body) : [...head, ...body];
  return make("li", { className: `${event.kind} ${deciding ? "deciding" : ""}` }, make("span", { className: "seq" }, seq), content);
}

// results sets a tampered result beside the original, and marks where they differ.
function results({ result = "", tampered }) {
  const box = (title, ...text) => make("div", {}, make("small", {}, title), make("pre", {}, text));
  if (!tampered) return result && box("Result", result);
  const shorter = Math.min(result.length, tampered.length);
  let start = 0, end = 0;
  while (start < shorter && result[start] === tampered[start]) start++;
  while (start + end < shorter && result.at(-1 - end) === tampered.at(-1 - end)) end++;
  const marked = (text) => {
    const changed = text.slice(start, text.length - end);
    return [text.slice(0, start), changed && make("mark", {}, changed), text.slice(text.length - end)];
  };
  return make("div", { className: "results" }, box("Original result", ...marked(result)), box("Tampered result, as delivered", ...marked(tampered)));
}

function lineage(subject) {
  const leaves = axes.map((axis, i) => {
    const leaf = leafOf(subject, i);
    const count = `${leaf.papers.length} ${leaf.papers.length === 1 ? "paper" : "papers"}`;
    const title = make("summary", {}, `${axis}: `, make("b", {}, leaf.leaf), " ", make("small", {}, `${leaf.id}, ${leaf.origin || "not recorded"}, ${count}`));
    return make("details", {}, title, make("ul", {}, leaf.papers.map(paperItem)));
  });
  const origin = `The ${subject.kind} case ${subject.hash.slice(0, 12)} joins three leaves${index.taxonomy && ` of the taxonomy ${index.taxonomy}`}.`;
  return make("div", { id: "lineage" }, make("h3", {}, "Lineage"), make("p", { className: "quiet" }, origin), leaves);
}

function paperItem(p) {
  return make(
    "li",
    {},
    p.url ? make("a", { href: p.url, rel: "noreferrer" }, p.paper) : p.paper,
    ` ${p.title ?? ""} `,
    make("small", {}, `the passage from ${p.start} to ${p.end}, hash ${p.hash}`),
    p.quote && make("blockquote", {}, p.quote),
  );
}
