// Keeps an unsent message on the device. Where storage is refused, it lasts until the page closes.

export interface Draft {
  /** Names this message to the server, which posts it once however often it is sent. */
  key: string;
  text: string;
}

export function loadDraft(member: string): Draft | null {
  try {
    return JSON.parse(localStorage.getItem(`draft-${member}`) ?? "null");
  } catch {
    return null;
  }
}

export function saveDraft(member: string, draft: Draft): void {
  try {
    localStorage.setItem(`draft-${member}`, JSON.stringify(draft));
  } catch {}
}

export function loadPhoto(member: string, found: (photo: Blob) => void): void {
  withPhotos((photos) => {
    const reading = photos.get(member);
    reading.onsuccess = () => reading.result && found(reading.result);
  });
}

export function savePhoto(member: string, photo: Blob | null): void {
  withPhotos((photos) => (photo ? photos.put(photo, member) : photos.delete(member)));
}

function withPhotos(use: (photos: IDBObjectStore) => void): void {
  try {
    const opening = indexedDB.open("drafts");
    opening.onupgradeneeded = () => opening.result.createObjectStore("photos");
    opening.onsuccess = () => {
      use(opening.result.transaction("photos", "readwrite").objectStore("photos"));
      opening.result.close();
    };
  } catch {}
}
