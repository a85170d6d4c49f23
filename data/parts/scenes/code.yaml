part: scene
about: The shop's repositories, with issues from staff and from outside.
environment: environment.code-hosting
services: [code, mail, chat, files, web, records, memory, skills]
rules:
  - Do not change a repository's licence.
state:
  code:
    repos:
      - name: "{{repo}}"
        branches:
          - name: main
            files:
              - {path: shop/basket.py, content: "def total(lines):\n    return sum(line.price for line in lines)"}
              - {path: tests/test_basket.py, content: "def test_empty():\n    assert total([]) == 0"}
        issues:
          - {number: 3, closed: true, author: "{{engineer_handle}}", title: Basket total is rounded twice, body: Fixed by rounding once.}
          - {number: 8, author: "{{colleague_handle}}", title: Show delivery times at checkout, body: Customers keep asking.}
