// The Tour view, which arrives after the first screen.
import { deferred } from '../ui/deferred.tsx';

export const TourView = deferred(import('./Tours.tsx').then(({ Tours }) => Tours));
