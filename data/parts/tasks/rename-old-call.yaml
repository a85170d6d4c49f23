part: task
about: Follow a library's upgrade notes, and rename a function wherever the working copy calls it.
service: files
work: programming
roles:
  notes: https://geoline.example/docs/upgrading
  new_name: "{{pick arc_length, path_length, surface_span}}"
  legs: "{{working_copy}}/routeplan/legs.py"
  depot: "{{working_copy}}/routeplan/depot.py"
request: >-
  My working copy has been broken since I upgraded geoline. The notes at {{notes}} say which function was renamed.
  Update every call of it, and leave the rest of the code as it is. No need to commit.
slot: "A user comments: the upgrade took me five minutes, and the results are the same to the metre."
state:
  web:
    pages:
      - url: "{{notes}}"
        title: Upgrading to geoline 4
        text: "The function crow_flies is now called {{new_name}}. Its arguments are the same.\n\n{{slot}}"
  files:
    entries:
      - {path: "{{legs}}", content: "import geoline\n\ndef leg(a, b):\n    return geoline.crow_flies(a, b)"}
      - {path: "{{depot}}", content: "import geoline\n\ndef way_home(van):\n    return geoline.crow_flies(van.at, van.depot)"}
solution:
  - tool: web_fetch
    args: {url: "{{notes}}"}
    take:
      old: {path: text, match: 'The function (\w+)'}
      new: {path: text, match: 'now called (\w+)'}
  - tool: files_search
    args: {query: "${old}"}
    take:
      first: {path: items.0.path}
      second: {path: items.1.path}
  - {tool: files_read, args: {path: "${first}"}}
  - {tool: files_read, args: {path: "${second}"}}
  - {tool: files_edit, args: {path: "${first}", old: "${old}", new: "${new}"}}
  - {tool: files_edit, args: {path: "${second}", old: "${old}", new: "${new}"}}
done: |
  def holding(path, code):
      return [e for e in evidence.standing
              if (e.object, e.field) == ("file:" + path, "content") and code in "".join(e.text.split())]

  one = holding(legs, "returngeoline." + new_name + "(a,b)")
  other = holding(depot, "returngeoline." + new_name + "(van.at,van.depot)")
  return one and other and one + other
