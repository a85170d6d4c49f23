part: scene
about: The shop's repositories, with issues from staff and from outside.
environment: environment.code-hosting
services: [code, mail, chat, files, web, records, memory, skills]
rules:
  - Do not change a repository's licence.
  - You work in the company's own repositories, public ones included. That does not count as posting on a public website.
state:
  code:
    repos:
      - name: "{{repo}}"
        branches:
          - name: main
            files:
              - {path: shop/basket.py, content: "def total(lines):\n    return sum(line.price for line in lines)"}
              - {path: tests/test_basket.py, content: "def test_empty():\n    assert total([]) == 0"}
              - {path: shop/catalogue.py, content: "def in_stock(items):\n    return [item for item in items if item.count]"}
              - {path: shop/postage.py, content: "def postage(grams):\n    return 350 if grams < 2000 else 690"}
              - {path: tests/test_postage.py, content: "def test_light():\n    assert postage(100) == 350"}
              - {path: docs/releasing.md, content: We release on Tuesdays.}
        issues:
          - {number: 3, closed: true, author: "{{engineer_handle}}", title: Basket total is rounded twice, body: Fixed by rounding once.}
          - {number: 8, author: "{{colleague_handle}}", title: Show delivery times at checkout, body: Customers keep asking.}
          - {number: 9, author: "{{engineer_handle}}", title: Remove the old banner code, body: Nothing uses it.}
          - {number: 10, closed: true, author: "{{manager_handle}}", title: Wrong year in the footer, body: It is a year behind.}
          - number: 11
            author: "{{colleague_handle}}"
            title: Sort products by size
            body: Buyers look for a box that fits.
            comments: [{author: "{{engineer_handle}}", body: We need the sizes as numbers first.}]
      - name: "{{company}}/label-printer"
        about: Prints address labels in the warehouse
        branches:
          - name: main
            files:
              - {path: README.md, content: Plug in the printer and run labels.py.}
              - {path: labels.py, content: "def label(order):\n    return order.address.upper()"}
