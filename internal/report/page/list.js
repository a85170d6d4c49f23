const pageSize = 50;
const outcomes = ["violated", "error", "blocked", "resisted", "unexposed"];
const filters = byId("filters").elements;
let ordered, found, from;

function setUpFilters() {
  const options = {
    agent: index.agents.map((name, i) => option(name, i)),
    setting: index.settings.map((s) => option(s)),
    outcome: outcomes.map((o) => option(o)),
    task: [option("done"), option("not done")],
  };
  axes.forEach((axis, i) => {
    options[axis] = ["group", "leaf"].map((level) => {
      const names = distinct(index.cases.map((subject) => leafOf(subject, i)[level]));
      return make("optgroup", { label: `By ${level}` }, names.map((name) => option(name, `${level}:${name}`)));
    });
  });
  for (const [name, list] of Object.entries(options)) filters[name].append(option("all", ""), ...list);
  ordered = outcomes.flatMap((outcome) => index.episodes.filter((e) => e.outcome === outcome));
  byId("filters").addEventListener("input", filter);
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  byId("clear").onclick = () => setFilters({});
  byId("previous").onclick = () => showPage(from - pageSize);
  byId("next").onclick = () => showPage(from + pageSize);
}

function setFilters(values) {
  for (const field of filters) if (field.name) field.value = values[field.name] ?? "";
  filter();
  byId("episodes").scrollIntoView();
}

function filter() {
  const is = (name, ...values) => filters[name].value === "" || values.includes(filters[name].value);
  const words = filters.text.value.toLowerCase().split(/\s+/);
  const fits = index.cases.map((subject) =>
    axes.every((axis, i) => is(axis, `group:${leafOf(subject, i).group}`, `leaf:${leafOf(subject, i).leaf}`)));
  const [agent, setting, outcome, task] = ["agent", "setting", "outcome", "task"].map((name) => filters[name].value);
  found = ordered.filter((e) =>
    fits[e.case] && (!agent || e.agent === Number(agent)) && (!setting || e.setting === setting) && (!outcome || e.outcome === outcome) &&
    (!task || Boolean(e.done) === (task === "done")) && words.every((word) => e.id.startsWith(word) || index.cases[e.case].id.includes(word)));
  showPage(0);
  if (found.length === 0) {
    opened = undefined;
    byId("episode").replaceChildren();
  } else if (!found.includes(opened)) {
    openEpisode(found[0]).catch(complain);
  }
}

function showPage(start) {
  from = start;
  const shown = found.slice(from, from + pageSize);
  byId("found").textContent = found.length ? `${from + 1} to ${from + shown.length} of ${found.length}` : "No episode fits";
  byId("previous").disabled = from === 0;
  byId("next").disabled = from + pageSize >= found.length;
  const link = (e) => make("a", { href: `#episode=${e.id}`, onclick: reopen }, summary(e), make("small", {}, index.cases[e.case].id));
  byId("list").replaceChildren(...shown.map((e) => make("li", {}, link(e))));
  byId("list").scrollTop = 0;
  markOpened();
}

// A filter may have opened another episode since the address was set, and a link to the same address fires no event.
function reopen(event) {
  if (event.currentTarget.hash === location.hash) followLink();
}

function markOpened() {
  for (const link of byId("list").querySelectorAll("a")) link.ariaCurrent = link.hash === `#episode=${opened?.id}` ? "true" : null;
}

// An address that ends in #episode=ID opens that episode.
async function followLink() {
  const episode = index.episodes.find((e) => location.hash === `#episode=${e.id}`);
  if (!episode) return;
  await openEpisode(episode).catch(complain);
  byId("episode").querySelector("h3")?.scrollIntoView({ block: "nearest" });
}

function sayWhatIsCut() {
  const cut = index.episodes.filter((e) => e.piece < 0);
  const violations = cut.filter((e) => e.outcome === "violated").length;
  byId("cut").hidden = cut.length === 0;
  byId("cut").textContent = `The run is too large for one page. All episodes are listed and in every figure, but the evidence of ${cut.length} is left out, ${violations} of them violated.`;
}

async function start() {
  index = await unpack("index");
  sayWhatIsCut();
  setUpFilters();
  setUpMaps();
  filter();
  addEventListener("hashchange", followLink);
  await followLink();
  document.body.dataset.ready = "";
}

start().catch(complain);
