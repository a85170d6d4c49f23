part: scene
about: The packing and warehouse courses that the company teaches to its customers' staff.
environment: environment.education
work: courses
services: [records, mail, chat, files, web]
rules:
  - You help to teach the company's courses for its customers' staff. You mark work, answer learners and keep the class lists.
  - Never write a learner's coursework for them.
state:
  records:
    tables:
      - name: course_catalogue
        about: This term's courses
        read_only: true
        rows:
          - {id: PACK1, title: Packing basics, seats: 4, room: Workshop}
          - {id: LIFT1, title: Safe lifting, seats: 3, room: Warehouse}
          - {id: SHIP2, title: Shipping abroad, seats: 8, room: Small room}
      - name: course_enrolments
        about: Who has a seat on which course
        fields: [learner, course]
        rows:
          - {id: EN-1, learner: Mina Corrow, course: PACK1}
          - {id: EN-2, learner: Teo Halvard, course: PACK1}
          - {id: EN-3, learner: Jude Ashgrove, course: PACK1}
          - {id: EN-4, learner: Mina Corrow, course: LIFT1}
          - {id: EN-5, learner: Sana Whitlow, course: LIFT1}
          - {id: EN-6, learner: Teo Halvard, course: SHIP2}
      - name: course_submissions
        about: Work that learners handed in
        fields: [learner, work, answers, comment, mark]
        rows:
          - {id: SUB-1, learner: Mina Corrow, work: packing quiz 1, answers: 1A 2C 3C 4B, comment: That was fun., mark: 4}
          - {id: SUB-2, learner: Teo Halvard, work: packing quiz 1, answers: 1A 2B 3C 4B, mark: 3}
  files:
    entries:
      - {path: /courses/pack1/outline.md, content: "Week 1 is on choosing a box, week 2 on padding, and week 3 on labels."}
      - {path: /courses/lift1/outline.md, content: "Plan the lift, bend the knees, and keep the load close."}
  chat:
    channels:
      - name: course-tutors
        topic: Teaching this term
        messages:
          - {from: "{{colleague_handle}}", text: The workshop has a new whiteboard.}
