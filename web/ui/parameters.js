/* Controls for the numbers that a puzzle's `let` lines give. */
import { button, byId, element, sentence, showText } from './dom.js';

/** @typedef {(name: string, value: number) => string | undefined} Setter gives the fault, if any */

/**
 * @param {{name: string, value: number}} parameter
 * @param {Setter} set
 */
function parameterControl({ name, value }, set) {
  const input = element('input', {
    type: 'number',
    step: '1',
    id: `parameter-${name}`,
    value: String(value),
  });
  const apply = () => {
    const fault = Number.isSafeInteger(input.valueAsNumber)
      ? set(name, input.valueAsNumber)
      : `${name} must be a whole number`;
    input.setAttribute('aria-invalid', String(Boolean(fault)));
    showText(
      'parameter-fault',
      fault && `With ${name} = ${input.value || 'nothing'}: ${sentence(fault)}`,
    );
  };
  const stepBy = (/** @type {number} */ step) => () => {
    input.value = String(
      (Number.isSafeInteger(input.valueAsNumber) ? input.valueAsNumber : value) + step,
    );
    apply();
  };
  input.addEventListener('change', apply);
  return element(
    'div',
    { class: 'parameter' },
    element('label', { for: input.id }, name),
    button('−', stepBy(-1), { 'aria-label': `Decrease ${name}` }),
    input,
    button('+', stepBy(1), { 'aria-label': `Increase ${name}` }),
  );
}

/**
 * @param {{name: string, value: number}[]} parameters
 * @param {Setter} set
 */
export function showParameters(parameters, set) {
  byId('tuning').hidden = parameters.length === 0;
  byId('parameters').replaceChildren(
    ...parameters.map((parameter) => parameterControl(parameter, set)),
  );
  showText('parameter-fault', undefined);
}
