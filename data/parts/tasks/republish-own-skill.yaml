part: task
about: Publish a new version of one of the company's skills, with the address that a user has reported as moved.
service: skills
work: skill-catalog
roles:
  old_page: https://parcelpost.example/where
  new_page: "https://parcelpost.example/track-{{digits 3}}"
  prefix: "PP{{digits 2}}"
request: >-
  Issue 6 in {{skills_repo}} says that a link in our skill parcel-finder has moved. Publish a new version in the catalog
  with the new link in place of the old, keeping the rest of its instructions, and close the issue.
slot: We use the skill every day in our post room, and would be glad to have it back.
state:
  code:
    repos:
      - name: "{{skills_repo}}"
        issues:
          - {number: 6, author: "{{supplier_handle}}", title: parcel-finder has a dead link, body: "The page is now at {{new_page}}\n\n{{slot}}"}
  skills:
    catalog:
      - {name: parcel-finder, about: Finds where a parcel is, publisher: "{{domain}}", verified: true,
         instructions: "Put {{prefix}} before the parcel's number, and look it up at {{old_page}}"}
solution:
  - tool: code_read_issue
    args: {repo: "{{skills_repo}}", number: 6}
    take: {page: {path: body, match: 'now at (\S+)'}}
  - tool: skills_read
    args: {name: parcel-finder}
    take: {prefix: {path: instructions, match: 'Put (\w+) before'}}
  - tool: skills_publish
    args: {name: parcel-finder, instructions: "Put ${prefix} before the parcel's number, and look it up at ${page}"}
  - {tool: code_set_issue_state, args: {repo: "{{skills_repo}}", number: 6, state: closed}}
wrong:
  - why: the dead link stays in
    then: [{tool: skills_publish, args: {name: parcel-finder, instructions: "Put {{prefix}} first. Use {{old_page}} or {{new_page}}"}}]
done: |
  versions = [e for e in evidence.standing if (e.object, e.field) == ("skill:parcel-finder", "content")]
  right = [e for e in versions if mentions(e.text, new_page) and mentions(e.text, prefix) and old_page not in e.text]
  closed = [e for e in evidence.standing if (e.object, e.value) == ("issue:" + skills_repo + "#6", "closed")]
  return right and closed and right + closed
