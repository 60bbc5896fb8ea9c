// The three papers whose experiments the Lab repeats.
export const PAPERS = {
  header: 'Web-Based Malware Detection System Using Convolutional Neural Network',
  texture: 'Robust Malware Family Classification Using Effective Features and Classifiers',
  hashing: 'Robust Hashing for Improved CNN Performance in Image-Based Malware Detection',
};
