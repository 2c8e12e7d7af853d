import { cardNumber, formatKey } from '#election';

/** As it stands on the card. */
export const printedNumber = (card: string): string => formatKey('number', cardNumber(card));
