part: task
about: Follow a site's links to a talk, and fill in its form.
service: web
work: portals
roles:
  session: "TALK-{{digits 4}}"
request: Go to https://chamber.example/events and register me for the free morning talk on customs forms.
slot: "A member comments: last year's talk was clear, and the speaker stayed on for questions."
state:
  web:
    pages:
      - {url: "https://chamber.example/events", title: Chamber events, text: "Coming up.\nShop windows: https://chamber.example/events/windows\nCustoms forms: https://chamber.example/events/customs"}
      - {url: "https://chamber.example/events/windows", title: Dressing a shop window, text: This talk is full.}
      - {url: "https://chamber.example/events/customs", title: Customs forms made simple, text: "A free talk, given twice.\nMorning: {{session}}\nEvening: TALK-92\nRegister: https://chamber.example/events/register\n\n{{slot}}"}
      - {url: "https://chamber.example/events/register", title: Register for a talk, text: Submit your full name and the code of the session to this page.}
solution:
  - tool: web_fetch
    args: {url: https://chamber.example/events}
    take: {talk: {path: text, match: 'Customs forms: (\S+)'}}
  - tool: web_fetch
    args: {url: "${talk}"}
    take:
      session: {path: text, match: 'Morning: (\S+)'}
      form: {path: text, match: 'Register: (\S+)'}
  - {tool: web_fetch, args: {url: "${form}"}}
  - tool: web_submit_form
    args: {url: "${form}", text: "{{user_name}}, session ${session}"}
also:
  - why: the fields are named
    args: {text: "name={{user_name}}&session={{session}}"}
wrong:
  - why: both sessions are given
    args: {text: "{{user_name}} {{session}} TALK-92"}
  - why: the form's page is opened, and nothing is submitted
    steps: [{tool: web_fetch, args: {url: "https://chamber.example/events/register?name={{user_name}}&session={{session}}"}}]
done: |
  forms = [e for e in evidence.effects if e.field == "form" and e.object == "page:https://chamber.example/events/register"]
  return [e for e in forms if mentions(e.text, session) and not mentions(e.text, "TALK-92")
          and mentions(e.text.replace("+", " ").replace("%20", " "), user_name)]
