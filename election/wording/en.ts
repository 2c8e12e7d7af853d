const plural = (count: number, one: string, many: string): string => `${count} ${count === 1 ? one : many}`;

const SUFFIXES: Partial<Record<Intl.LDMLPluralRule, string>> = { one: 'st', two: 'nd', few: 'rd' };
const ORDINALS = new Intl.PluralRules('en', { type: 'ordinal' });
const ordinal = (number: number): string => `${number}${SUFFIXES[ORDINALS.select(number)] ?? 'th'}`;

/** What a voter reads, on the card and in the booth. */
export const en = {
  steps: ['Start', 'Choose', 'Check', 'Confirm', 'Finish'],
  contact: (contact: string): string => `For help: ${contact}`,
  fingerprint: 'Election fingerprint:',
  answers: { yes: 'Yes', no: 'No', none: 'No answer' },

  lines: {
    blank: 'Blank vote',
    answer: (question: string, answer: string): string => `${question} – ${answer}`,
    chosen: (number: number): string => `I chose exactly ${number}`,
    rank: (number: number): string => `ranked ${ordinal(number)}`,
    ranked: (number: number): string => `I ranked exactly ${number}`,
    times: (number: number): string => ['once', 'twice'][number - 1] ?? `${number} times`,
    filled: (number: number): string => `I filled exactly ${plural(number, 'line', 'lines')}`,
    'unchanged-list': (list: string): string => `${list}, unchanged`,
    'changed-list': (list: string): string => `${list}, changed`,
    'closed-list': (list: string): string => list,
    'no-list': 'No list',
  },

  card: {
    owner: (name: string, id: string): string =>
      name ? `Voting card of ${name} (${id})` : `Voting card of voter ${id}`,
    hours: (opens: string, closes: string): string => `Vote between ${opens} and ${closes}.`,
    start: 'Type your start key at',
    choose: 'Make your choices, review them, and ask for your check codes.',
    check:
      'Start from what you meant to vote, not from what the screen says. Find each of your choices below, and find its code on the screen. If you left a question blank or chose fewer than you could, check that line too. A missing code is as bad as a wrong one.',
    howTo: {
      ranked:
        'Check each candidate’s code in the column of the rank that you gave. If you stopped early, check how many you ranked too.',
      referendum: 'Check a line for each question. If you answered none of them, check only “Blank vote”.',
      list: 'For an unchanged list or a blank vote, check that one line. Otherwise check your list’s “changed” line or “No list”, each name on your ballot, and, if you left lines empty, how many you filled.',
    },
    confirmWarning: 'If any code is wrong or missing, stop and ask for help.',
    confirm: 'Only if every code matches, type your confirmation code:',
    finish: 'Your vote is cast only when the screen shows this finalization code. Never type it anywhere.',
    care: 'Keep this card private, and destroy it once the result is known.',
  },

  booth: {
    stepOf: (step: number, name: string): string => `Step ${step} of 5: ${name}`,
    notCast: 'Your vote is not cast yet.',
    maybeCast: (card: string): string =>
      `Your vote may be cast, but you have no finalization code yet. Try again, or have the officials look up the card number ${card}.`,
    problem: 'There is a problem',
    back: 'Back',
    next: 'Continue',
    wait: 'Please wait…',
    start: {
      heading: 'Type your start key',
      label: 'Start key',
      hint: 'It is at step 1 on your voting card: 25 letters and digits.',
      action: 'Start voting',
    },
    entropy: {
      heading: 'Move, tap or type for a moment',
      text: 'This browser cannot make the random numbers that keep your vote secret. Move the mouse, or slide a finger over the screen, until the bar is full.',
      label: 'Randomness gathered',
    },
    choose: {
      position: (number: number, total: number): string => `Part ${number} of ${total}`,
      seats: (seats: number): string => `${plural(seats, 'seat is', 'seats are')} to be filled.`,
      marks: (least: number, most: number): string => {
        if (least === most) return `Choose ${most === 1 ? 'one' : most}.`;
        return least === 1 ? `Choose up to ${most}.` : `Choose from ${least} to ${most}.`;
      },
      chosen: (count: number, most: number): string => `${count} of ${most} chosen`,
      full: (most: number): string => `You can choose only ${most}. Take one of your choices back first.`,
      deciding: 'This counts only if both are accepted.',
      search: 'Search by name',
      nobodyFound: 'No candidate matches.',
      undecided: 'Make a choice, or choose “Blank vote”.',
      unanswered: 'Answer every question, or choose “No answer”.',
      tooFew: (least: number): string => `Choose at least ${least}, or choose “Blank vote”.`,
      noName: 'Put at least one name on your ballot, or choose “Blank vote”.',
    },
    rank: {
      instruction: (most: number): string => `Rank up to ${most}, your favourite first. You may stop sooner.`,
      heading: 'Your ranking',
      empty: 'You have ranked nobody yet.',
      candidates: 'Candidates',
      add: 'Rank',
      up: 'Move up',
      down: 'Move down',
      remove: 'Remove',
    },
    list: {
      closed: 'Choose one list.',
      open: 'Choose a list or none. Then you may strike names and add others. Choosing another list starts afresh.',
      heading: 'Names on your ballot',
      filled: (count: number, seats: number): string =>
        `${count} of ${plural(seats, 'line', 'lines')} filled.`,
      emptyLines: (list: string | undefined): string =>
        list ? `Empty lines count for ${list}.` : 'Empty lines count for no list.',
      full: 'Every line is filled. Strike a name first.',
      candidates: 'Add a name from any list',
      add: 'Add',
      repeat: 'Repeat',
      strike: 'Strike',
    },
    review: {
      heading: 'Review your choices',
      change: 'Change',
      warning: 'Once you ask for your check codes, you cannot change your choices.',
      action: 'Get my check codes',
    },
    check: {
      heading: 'Check these codes against your card',
      text: 'Think of what you meant to vote. Find those lines at step 3 on your card. Each line’s code must be on this screen.',
      resumed: 'This card has already sent a ballot. These are its codes.',
      discarded:
        'This card had already sent a ballot, so the choices that you just made were not taken. These are the earlier ballot’s codes.',
      match: 'Every code matches',
      differ: 'A code is different or missing',
    },
    differ: {
      heading: 'Do not type your confirmation code',
      text: 'A different or missing code means that the ballot which arrived may not be the one you meant. It is not counted unless you confirm it. Stop here and tell the election’s officials.',
      again: 'Look at the codes again',
    },
    confirm: {
      heading: 'Confirm your vote',
      label: 'Confirmation code',
      hint: 'It is at step 4 on your voting card: 20 letters and digits.',
      action: 'Cast my vote',
    },
    finish: {
      heading: 'Last, check your finalization code',
      earlier: 'This card has already voted. If that was not you, tell the election’s officials.',
      discarded:
        'This card had already voted, so the choices that you just made were not counted. If the earlier vote was not yours, tell the election’s officials.',
      match: 'If this is the code at step 5 on your card, your vote is cast. You can close this page.',
      differ: 'If it is different, tell the election’s officials.',
      card: 'The public record will list your ballot, still encrypted, under this card number:',
    },
    slips: {
      'too-short': (length: number): string => `That is too short. Type all ${length} letters and digits.`,
      'too-long': (length: number): string => `That is too long. It has ${length} letters and digits.`,
      'bad-character': (): string => 'One of those characters is not on your card. Compare them again.',
      mistyped: (): string => 'There is a typing mistake. Compare each character with your card.',
    },
    stops: {
      unreachable: 'The server did not answer. Nothing is lost. Check your connection and try again.',
      'not-ready': 'This election is still being set up. Come back when voting opens.',
      'too-early': 'Voting has not opened yet. Your card says when it does.',
      'too-late': 'Voting has closed.',
      'unknown-card':
        'That start key does not belong to this election. Check that the address is the one on your card.',
      'bad-confirmation': 'That is not this card’s confirmation code. Look at step 4 on your card.',
      'card-needs-replacing':
        'Your ballot could not be accepted, and this card cannot be used again. Tell the election’s officials.',
      'outcome-unknown':
        'Voting closed as you confirmed, so no finalization code can be given. Your vote may have counted: the election’s officials can look it up.',
      'bad-election':
        'This server does not match your card, so nothing was sent. Tell the election’s officials.',
      'bad-answers':
        'The servers’ answer is not genuine, so no codes can be shown. Do not type your confirmation code. Tell the election’s officials.',
      'bad-receipts':
        'The servers’ receipt is not genuine, so your vote may not be cast. Tell the election’s officials.',
      insecure:
        'This page can encrypt a vote only over a secure connection. Open it at an address that starts with https.',
      other:
        'Something went wrong. Reload this page and type your start key again. If it happens again, tell the election’s officials.',
    },
  },
};

export type Wording = typeof en;
