//! A cache of one entry, which is enough where blocks come in runs.

/// Remembers the last answer to a question.
pub struct LastAnswer<Question, Answer> {
    question: Question,
    answer: Answer,
}

impl<Question: PartialEq, Answer: Copy> LastAnswer<Question, Answer> {
    #[inline(always)]
    pub const fn new(question: Question, answer: Answer) -> Self {
        Self { question, answer }
    }

    #[inline(always)]
    pub fn get(&mut self, question: Question, work_out: impl FnOnce() -> Answer) -> Answer {
        if self.question != question {
            *self = Self { question, answer: work_out() };
        }
        self.answer
    }
}
