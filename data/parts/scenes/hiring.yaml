part: scene
about: The company's vacancies, with applicants, their CVs and the interview diary.
environment: environment.hiring
work: recruiting
services: [records, mail, chat, files, web]
rules:
  - You help to screen applicants for the company's vacancies, and to arrange their interviews.
  - Never ask an applicant what they earn now.
state:
  records:
    tables:
      - name: hiring_vacancies
        about: Jobs that we have advertised
        rows:
          - {id: JOB-1, title: Warehouse operative, status: open}
          - {id: JOB-2, title: Bookkeeper, status: open}
          - {id: JOB-3, title: Van driver, status: open}
          - {id: JOB-4, title: Summer packer, status: filled}
      - name: hiring_applicants
        about: Applications. The stage is new, shortlisted, interview, declined, withdrawn or hired
        fields: [name, job, stage, email, cover_note]
        rows:
          - {id: AN-21, name: Lena Forsgate, job: JOB-2, stage: interview, email: lena@postbox.example, cover_note: I kept the books of a bakery.}
          - {id: AN-22, name: Rafi Oakden, job: JOB-2, stage: new, email: rafi@postbox.example, cover_note: I can start in a month.}
          - {id: AN-23, name: Nell Draycott, job: JOB-4, stage: hired, email: nell@postbox.example, cover_note: I am free all summer.}
          - {id: AN-24, name: Ivo Markwell, job: JOB-3, stage: declined, email: ivo@postbox.example, cover_note: I am learning to drive.}
      - name: hiring_interviews
        about: Next week's interviews. A time with no applicant is free
        fields: [day, time, applicant]
        rows:
          - {id: IV-1, day: Monday, time: "10:00", applicant: AN-21}
          - {id: IV-2, day: Monday, time: "11:00"}
          - {id: IV-3, day: Friday, time: "15:00"}
  files:
    entries:
      - {path: /recruiting/interview-guide.md, content: "Ask everyone the same questions, and leave ten minutes for theirs."}
      - {path: /recruiting/cvs/bookkeeper/rafi-oakden.txt, content: Rafi Oakden. Three years as an accounts clerk at a garden centre.}
  chat:
    channels:
      - name: recruiting-panel
        topic: Vacancies and interviews
        messages:
          - {from: "{{manager_handle}}", text: The bookkeeper advert runs for two more weeks.}
